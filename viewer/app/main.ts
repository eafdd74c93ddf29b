import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '../ui/theme.css';
import './app.ts';
import { applyTheme } from '../ui/theme.ts';

applyTheme();
