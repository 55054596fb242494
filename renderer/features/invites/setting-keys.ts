export const registrationSettings = [
  'registration.mode',
  'registration.difficulty',
  'invites.starting',
];
