import type { Answer } from '../../../app/api/contract.ts';

export type Inspection = Answer<'POST /api/torrents/inspect'>;
export type UploadResult = Answer<'POST /api/torrents'>;
export type UploadRules = Answer<'GET /api/upload-rules'>;
export type Breach = Answer<'POST /api/upload-rules/check-title'>['breaches'][number];
