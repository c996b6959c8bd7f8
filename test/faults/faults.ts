import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Call } from '../harness/proxy.ts';

export interface Moment {
  call: Call;
  forward: (body?: Buffer | string) => Promise<Answer>;
  random: () => number;
  crash: (lambda: string) => Promise<void>;
}

interface Fault {
  fits: (call: Call) => boolean;
  /** Of striking a call that it fits. */
  chance: number;
  /** How many attempts at the call it strikes, if more than one. */
  times?: number;
  strike: (moment: Moment) => Promise<Answer>;
}

const is =
  (...operations: string[]) =>
  (call: Call) =>
    operations.includes(call.operation);
const isWrite = (call: Call) => !/Get|Query|List/.test(call.operation);
const parse = ({ body }: { body: Buffer | string }) => JSON.parse(body.toString());
const amended = (answer: Answer, fields: object) => ({
  ...answer,
  body: JSON.stringify({ ...parse(answer), ...fields }),
});
const cut = <T>(items: T[], at: number) => [items.slice(0, at), items.slice(at)];

function refusal({ service }: Call, status: number, code: string): Answer {
  const body = service === 's3' ? `<Error><Code>${code}</Code></Error>` : JSON.stringify({ __type: code });
  return { status, headers: {}, body };
}

/** What AWS may do to any call, and emulators never do. */
export const FAULTS = {
  throttling: {
    fits: () => true,
    chance: 0.01,
    strike: async ({ call }) =>
      call.service === 's3' ? refusal(call, 503, 'SlowDown') : refusal(call, 400, 'ThrottlingException'),
  },

  'a batch that is throttled whole, again and again': {
    fits: is('BatchWriteItem', 'BatchGetItem'),
    chance: 0.02,
    times: 5,
    strike: async ({ call }) => refusal(call, 400, 'ProvisionedThroughputExceededException'),
  },

  'a 500 after a write that succeeded': {
    fits: isWrite,
    chance: 0.08,
    strike: ({ call, forward }) => forward().then(() => refusal(call, 500, 'InternalError')),
  },

  'an error that outlasts the retries': {
    fits: () => true,
    chance: 0.002,
    strike: async ({ call }) => refusal(call, 400, 'Unavailable'),
  },

  'a slow call that others overtake': {
    fits: isWrite,
    chance: 0.03,
    strike: ({ forward, random }) => sleep(random() * 500).then(() => forward()),
  },

  'unprocessed items': {
    fits: is('BatchWriteItem', 'BatchGetItem'),
    chance: 0.4,
    async strike({ call, forward, random }) {
      const [[table, asked]] = Object.entries<object[] & { Keys?: object[] }>(parse(call).RequestItems);
      const items = asked.Keys ?? asked;
      const [done, left] = cut(items, Math.ceil(random() * (items.length - 1)) || 1);
      const wrapped = (part: unknown[]) => ({ [table]: asked.Keys ? Object.assign({}, asked, { Keys: part }) : part });
      const answer = await forward(JSON.stringify({ RequestItems: wrapped(done) }));
      return left.length
        ? amended(answer, { [asked.Keys ? 'UnprocessedKeys' : 'UnprocessedItems']: wrapped(left) })
        : answer;
    },
  },

  'a short or empty page with a continuation key': {
    fits: is('Query'),
    chance: 0.2,
    async strike({ call, forward }) {
      const query = parse(call);
      if (!query.ExclusiveStartKey) return forward(JSON.stringify({ ...query, Limit: 1 }));
      return {
        status: 200,
        headers: {},
        body: JSON.stringify({ Items: [], LastEvaluatedKey: query.ExclusiveStartKey }),
      };
    },
  },

  'a partly failed batch of messages': {
    fits: is('SendMessageBatch'),
    chance: 0.1,
    async strike({ call, forward }) {
      const { Entries, QueueUrl } = parse(call);
      const [refused, ...sent] = Entries;
      const Failed = [{ Id: refused.Id, Code: 'InternalError', SenderFault: false }];
      if (!sent.length) return { status: 200, headers: {}, body: JSON.stringify({ Successful: [], Failed }) };
      return amended(await forward(JSON.stringify({ QueueUrl, Entries: sent })), { Failed });
    },
  },

  'repeated and reordered messages': {
    fits: is('SendMessageBatch'),
    chance: 0.3,
    async strike({ call, forward, random }) {
      const batch = parse(call);
      const late = () => batch.Entries.map((entry: object) => ({ ...entry, DelaySeconds: Math.floor(random() * 3) }));
      await forward(JSON.stringify({ ...batch, Entries: late() }));
      return forward(JSON.stringify({ ...batch, Entries: late() }));
    },
  },

  'a worker killed in the middle of its work': {
    fits: isWrite,
    chance: 0.004,
    async strike({ call, forward, crash }) {
      const answer = await forward();
      await crash(call.caller);
      return answer;
    },
  },

  'a snapshot corrupted as it is stored': {
    fits: (call) => call.operation === 'PutObject' && call.url.includes('/models/'),
    chance: 0.01,
    strike: ({ call, forward }) => forward(corrupted(call.body)),
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;

export function corrupted(body: Buffer): Buffer {
  const copy = Buffer.from(body);
  copy[copy.length >> 1] ^= 0xff;
  return copy;
}
