import { Numbering } from '../core/strings.ts';
import type { Person } from './activity.ts';
import { DISLIKE, INTERACTION, NO_RESOURCE } from './corpus.ts';
import { joinTexts } from './personomy.ts';
import { looksLikePostId, makePostId } from './posts.ts';

/** Some people's activity in columns, numbered in the order in which it was read. Shards are assembled into a corpus. */
export interface Shard {
  users: string[];
  tags: string[];
  systems: SystemShard[];
}

export interface SystemShard {
  name: string;
  resources: string[];
  /** Those of them that stand for a post without a resource. A shard of format 1 does not say. */
  posts?: string[];
  texts: [user: number, text: string][];
  user: Uint32Array;
  resource: Int32Array;
  tag: Int32Array;
  time: Float64Array;
}

interface ShardDraft {
  resources: Numbering;
  posts: Set<string>;
  texts: [number, string][];
  user: number[];
  resource: number[];
  tag: number[];
  time: number[];
}

export class ShardBuilder {
  readonly #users: string[] = [];
  readonly #tags = new Numbering();
  readonly #drafts = new Map<string, ShardDraft>();

  add({ id, activity }: Person): void {
    const held = activity.filter(({ verb }) => verb !== 'remove');
    if (!held.length) return;
    const user = this.#users.push(id) - 1;
    for (const [system, facts] of Map.groupBy(held, (fact) => fact.system)) {
      const draft = this.#openDraft(system);
      for (const { resource, tag, verb, time, text } of facts) {
        const mayBePost = text && looksLikePostId(resource) && !draft.posts.has(resource);
        if (mayBePost && resource === makePostId(text)) draft.posts.add(resource);
        draft.user.push(user);
        draft.resource.push(resource ? draft.resources.intern(resource) : NO_RESOURCE);
        draft.tag.push(tag ? this.#tags.intern(tag) : verb === 'dislike' ? DISLIKE : INTERACTION);
        draft.time.push(time);
      }
      const text = joinTexts(facts);
      if (text) draft.texts.push([user, text]);
    }
  }

  finish(): Shard {
    const systems = [...this.#drafts].map(([name, draft]) => ({
      name,
      resources: draft.resources.list,
      posts: [...draft.posts],
      texts: draft.texts,
      user: new Uint32Array(draft.user),
      resource: new Int32Array(draft.resource),
      tag: new Int32Array(draft.tag),
      time: new Float64Array(draft.time),
    }));
    return { users: this.#users, tags: this.#tags.list, systems };
  }

  #openDraft(system: string): ShardDraft {
    let draft = this.#drafts.get(system);
    if (!draft) {
      draft = { resources: new Numbering(), posts: new Set(), texts: [], user: [], resource: [], tag: [], time: [] };
      this.#drafts.set(system, draft);
    }
    return draft;
  }
}
