export const clientSettings = {
  door: ['metadata.clientsDoor', 'metadata.clientsDoorPort'],
  opening: ['api.managerAuth', 'api.mediaserver', 'api.mediaserverAuth', 'api.authDisabled'],
};
