import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { OPENAPI_PATH } from '../../../shared/contract/openapi.ts';
import { useLoad } from '../../load.ts';
import { Copyable } from '../../ui/copy.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { Search } from '../../ui/form.tsx';
import { Badge, Card, Heading } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { formatCurl } from './curl.ts';
import { fetchOperations, type Operation, type Schema, findSchema } from './document.ts';
import { Fields, type Marked, Prose } from './schema.tsx';

/** The calls that an app makes all day come first. */
const EVERYDAY = ['recommendations', 'fingerprints', 'events', 'resources'];

export function ReferencePage(): VNode {
  const [search, setSearch] = useState('');
  const load = useLoad(fetchOperations);
  const lead = (
    <>
      JSON, with the key in <code>x-api-key</code>. Errors are RFC 9457 problems. Made from{' '}
      <a href={OPENAPI_PATH}>the OpenAPI document</a>.
    </>
  );
  return (
    <>
      <Heading
        level={1}
        title="API reference"
        lead={lead}
        tools={<Search label="Search the calls" value={search} onChoose={setSearch} />}
      />
      <Loaded load={load} rows={8}>
        {(operations) => {
          const found = operations.filter(({ method, path, summary }) =>
            `${method} ${path} ${summary}`.toLowerCase().includes(search.trim().toLowerCase()),
          );
          const everyday = EVERYDAY.flatMap((subject) => found.filter(({ tags }) => tags.includes(subject)));
          const others = found.filter((one) => !everyday.includes(one)).sort((a, b) => a.path.localeCompare(b.path));
          if (!found.length) return <Empty title="No call matches" />;
          return [
            <Group title="Everyday calls" operations={everyday} />,
            <Group title="Data, people and access" operations={others} />,
          ];
        }}
      </Loaded>
    </>
  );
}

function Group({ title, operations }: { title: string; operations: Operation[] }): VNode | null {
  if (!operations.length) return null;
  return (
    <Card title={title}>
      <div class="rows">
        {operations.map((operation) => (
          <Disclosure key={operation.operationId} summary={<Summary {...operation} />}>
            <Details {...operation} />
          </Disclosure>
        ))}
      </div>
    </Card>
  );
}

function Summary({ method, path, summary, security }: Operation): VNode {
  return (
    <>
      <span class="operation">
        <span class="method" data-method={method}>
          {method.toUpperCase()}
        </span>
        <code>{path}</code>
        <span class="muted">
          <Prose text={summary} />
        </span>
      </span>
      <Badge>{security[0].key[0]}</Badge>
    </>
  );
}

function Details(operation: Operation): VNode {
  const { operationId, parameters, requestBody, responses } = operation;
  const [[status, answer]] = Object.entries(responses);
  const query: Schema = {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const part = (title: string, marked: Marked, schema?: Schema): VNode | undefined =>
    schema && (
      <div>
        <h3>{title}</h3>
        <Fields schema={schema} marked={marked} />
      </div>
    );
  return (
    <>
      <Copyable text={formatCurl(operation)} />
      <p class="muted">
        In the TypeScript client, this is <code>{operationId}</code>.
      </p>
      <div class="columns">
        <div class="stack">
          {parameters.length > 0 && part('Parameters', 'required', query)}
          {part('Body', 'required', findSchema(requestBody))}
          {!parameters.length && !requestBody && <h3>No parameters</h3>}
        </div>
        {part(`Answer, with status ${status}`, 'optional', findSchema(answer))}
      </div>
    </>
  );
}
