import type {WebFeature} from '../../core/shell/feature.tsx';
import {profileSurface} from './profile-surface.ts';

export const profilesFeature: WebFeature = {name: 'profiles', surfaces: [profileSurface]};
