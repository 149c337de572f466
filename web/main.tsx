import '@fontsource-variable/inter';
import './core/widgets/tokens.css';
import './core/widgets/base.css';
import './core/widgets/controls.css';
import './phone.css';
import {createRoot} from 'react-dom/client';
import {App} from './app.tsx';

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
