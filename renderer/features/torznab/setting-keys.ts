export const torznabSettings = ['torznab.enabled', 'torznab.logging', 'limits.torznabRequests'];
