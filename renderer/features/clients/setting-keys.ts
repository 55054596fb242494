export const clientSettings = {
  door: ['metadata.clientsDoor', 'metadata.clientsDoorPort'],
  access: ['api.managerAuth', 'api.mediaserver', 'api.mediaserverAuth', 'api.authDisabled'],
};
