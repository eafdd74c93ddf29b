import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '../ui/theme.css';
import './app.ts';
import { applyTheme } from '../ui/theme.ts';

applyTheme();
// Under an address that holds a proxy's login, Chromium loads each module twice. By now it has remembered the login.
if (new URL(document.URL).username) location.replace(location.origin + location.pathname + location.search);
