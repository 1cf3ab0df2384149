import type { Services } from '../feature.js';
import { KeptFiles } from './kept-files.js';
import { UploadTurns } from './uploads.js';

export interface FileServices extends Services {
  uploadTurns: UploadTurns;
  keptFiles: KeptFiles;
}
