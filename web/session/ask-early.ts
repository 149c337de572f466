import {refreshSession} from './session.ts';

// Imported first, so that the answer comes while the rest of the page's code is being set up. If this fails, the page
// asks again and shows why.
if (location.pathname.startsWith('/sheets/')) refreshSession().catch(() => {});
