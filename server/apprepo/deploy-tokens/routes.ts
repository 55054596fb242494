import { z } from 'zod';
import { signedIn } from '../../platform/http/access.ts';
import { noContent, route } from '../../platform/http/route.ts';
import { instant, isoTime, line, listOf, rowId, wholeList } from '../../platform/http/schemas.ts';
import { requireManagedApp } from '../apps/find.ts';
import { appId, byMaintainer, changeApp } from '../apps/routes.ts';
import { createDeployToken, revokeDeployToken, selectTokens } from './deploy-tokens.ts';

const tokenName = z.object({ id: z.int(), name: z.string(), prefix: z.string() });

const listTokens = route({
  method: 'GET',
  path: '/api/v1/apps/:id/deploy-tokens',
  summary: "List an app's deploy tokens, newest first",
  access: signedIn,
  params: appId,
  response: listOf(
    tokenName.extend({
      active: z.boolean().describe('False once revoked, or while its maker cannot upload.'),
      revoked: z.boolean(),
      created_by: z.string(),
      created_at: instant,
      last_used_at: instant.nullable(),
    }),
  ),
  async handle({ ctx, actor, params }) {
    const app = await requireManagedApp(ctx.db, actor, params.id);
    const tokens = await selectTokens(ctx.db)
      .where('appId', '=', app.id)
      .orderBy('deployTokens.id', 'desc')
      .execute();
    return wholeList(
      tokens.map(({ id, name, prefix, revoked, ...token }) => ({
        id,
        name,
        prefix,
        revoked,
        active: Boolean(token.isActive),
        created_by: token.username,
        created_at: isoTime(token.createdAt),
        last_used_at: isoTime(token.lastUsedAt),
      })),
    );
  },
});

const addToken = route({
  ...byMaintainer,
  method: 'POST',
  path: '/api/v1/apps/:id/deploy-tokens',
  summary: 'Make a token that can only upload to this app; it is shown this once',
  params: appId,
  body: z.object({ name: line(100).min(1) }),
  status: 201,
  response: tokenName.extend({ token: z.string() }),
  handle: (request) =>
    changeApp(request, (tx, app) => createDeployToken(tx, request.actor, app, request.body.name)),
});

const revokeToken = route({
  ...byMaintainer,
  method: 'DELETE',
  path: '/api/v1/apps/:id/deploy-tokens/:tokenId',
  summary: 'Revoke a deploy token',
  params: appId.extend({ tokenId: rowId }),
  response: noContent,
  handle: (request) =>
    changeApp(request, (tx, app) =>
      revokeDeployToken(tx, request.actor, app, request.params.tokenId),
    ),
});

export const deployTokenRoutes = [listTokens, addToken, revokeToken];
