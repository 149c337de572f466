import type {WebFeature} from '../../core/shell/feature.tsx';
import {ChatButton, ChatPanel} from './chat-panel.tsx';

export const chatFeature: WebFeature = {name: 'chat', slots: {sheetHeaderEnd: ChatButton, sheetPanel: ChatPanel}};
