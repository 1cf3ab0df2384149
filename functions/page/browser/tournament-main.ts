import { SOLVERS } from './solvers.js';
import { startPage } from './start-page.js';
import { tournamentPage } from './tournament-view.js';

startPage(SOLVERS, tournamentPage);
