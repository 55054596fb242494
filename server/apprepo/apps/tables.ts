import type { Generated, Selectable } from 'kysely';
import type { Tables } from '../../platform/database/tables.ts';
import type { AntiFeature } from './anti-features.shared.ts';
import type { Author, Links, Translations, Visibility } from './fields.ts';

interface AppAndUser {
  appId: number;
  userId: number;
}

declare module '../../platform/database/tables.ts' {
  interface Tables {
    apps: {
      id: Generated<number>;
      packageName: string;
      ownerId: number | null;
      visibility: Visibility;
      /** An admin has decided the visibility, and maintainers cannot change it. */
      visibilityForced: Generated<boolean>;
      /** While private, it is for its viewers alone, not for all who see private apps. */
      narrowed: Generated<boolean>;
      title: string;
      summary: Generated<string>;
      description: Generated<string>;
      translations: Generated<Translations>;
      searchText: Generated<string>;
      license: Generated<string>;
      links: Generated<Links>;
      author: Generated<Author>;
      antiFeatures: Generated<AntiFeature[]>;
      /** An uploaded icon, which wins over those in the APKs. */
      iconFileId: number | null;
      /** An admin's choice of suggested version. */
      chosenVersionCode: number | null;
      retention: number | null;
      autoPublish: Generated<boolean>;
      pinnedSigner: string | null;
      createdAt: number;
      updatedAt: number;
    };
    appMaintainers: AppAndUser;
    appViewers: AppAndUser;
  }
}

export type App = Selectable<Tables['apps']>;
