import type { ExportedPage } from '../../../server/api/types.ts';
import '../../ui/theme.css';
import { applyTheme } from '../../ui/theme.ts';
import { OfflinePage } from './offline-page.ts';

applyTheme();
const content: ExportedPage = JSON.parse(document.querySelector('#content')!.textContent!);
document.body.append(Object.assign(new OfflinePage(), { content }));
