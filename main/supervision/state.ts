export interface Failure {
  /** The server's own code, such as `port_taken`, or `crash_loop`. */
  code: string;
  message: string;
}

export type ServerState =
  | { name: 'starting'; afterCrash: boolean; step?: string }
  | { name: 'serving'; url: string }
  | { name: 'failed'; failure: Failure }
  | { name: 'stopping' };
