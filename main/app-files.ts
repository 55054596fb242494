import { join } from 'node:path';
import { app } from 'electron';

export const appFile = (path: string) => join(app.getAppPath(), path);

export const iconFile = (fileName: string) => appFile(`resources/icons/${fileName}`);
