import { SAMPLERS } from './samplers.js';
import { sessionPage } from './session-view.js';
import { startPage } from './start-page.js';

startPage(SAMPLERS, sessionPage);
