import { createContext } from 'react';

/** A token that calls made below this carry in place of a session, as the wizard's do. */
export const BearerContext = createContext<string | undefined>(undefined);
