/** The warnings that F-Droid clients know, by the ids that they know them by. */
export const antiFeatures = {
  Ads: { name: 'Advertising', description: 'Shows adverts.' },
  ApplicationDebuggable: { name: 'Debuggable', description: 'Was built for debugging.' },
  DisabledAlgorithm: { name: 'Weak signature', description: 'Is signed in an outdated way.' },
  KnownVuln: { name: 'Known vulnerability', description: 'Has a published security flaw.' },
  NonFreeAdd: { name: 'Non-free add-ons', description: 'Steers you to proprietary extras.' },
  NonFreeAssets: { name: 'Non-free assets', description: 'Holds art or sound that is not free.' },
  NonFreeDep: { name: 'Non-free dependencies', description: 'Needs a proprietary app to run.' },
  NonFreeNet: { name: 'Non-free service', description: 'Relies on a proprietary online service.' },
  NoSourceSince: { name: 'Source withdrawn', description: 'Its source code is no longer offered.' },
  NSFW: { name: 'Adult content', description: 'May show things meant for adults.' },
  TetheredNet: {
    name: 'Tied to one server',
    description: 'Works with one particular server only.',
  },
  Tracking: { name: 'Tracking', description: 'Reports what you do to somebody.' },
  UpstreamNonFree: { name: 'Non-free origin', description: 'Comes from partly proprietary code.' },
};

export type AntiFeature = keyof typeof antiFeatures;

export const antiFeatureIds = Object.keys(antiFeatures) as [AntiFeature, ...AntiFeature[]];
