export const identitySettings = ['repo.name', 'repo.description', 'repo.address'];
export const storageSettings = ['repo.defaultRetention', 'repo.maxApkMb'];
