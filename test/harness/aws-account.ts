// A loopback stand-in for the calls to STS, SSM, S3 and CloudFormation that a CDK deployment makes.
import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { escapeUTF8 } from 'entities';
import { close, listen } from '../../infra/local/listen.ts';

const ACCOUNT = '123456789012';
const TOOLKIT = 'CDKToolkit';
/** Newer than any that a template asks for. */
const BOOTSTRAP_VERSION = '99';

class Refusal extends Error {
  constructor(name: string, message: string) {
    super(message);
    this.name = name;
  }
}

/** A change set succeeds at once and creates nothing. A stage then has `outputs`, and the settings in its template. */
export async function startAccount(outputs: object) {
  /** Each deployed stack's template, as text. */
  const stacks = new Map<string, string>();
  const changeSets = new Map<string, string>();
  const objects = new Map<string, Buffer>();
  const quotas = { megabytes: 3008 };
  /** The failures of the last change set. */
  let StackEvents = [];

  function describeStack(StackName: string) {
    if (!stacks.has(StackName)) throw new Refusal('ValidationError', `Stack with id ${StackName} does not exist`);
    const values =
      StackName === TOOLKIT
        ? { BootstrapVersion: BOOTSTRAP_VERSION }
        : { ...outputs, Settings: JSON.parse(stacks.get(StackName)).Outputs.Settings.Value };
    const Outputs = Object.entries(values).map(([OutputKey, OutputValue]) => ({ OutputKey, OutputValue }));
    return {
      StackName,
      StackId: StackName,
      StackStatus: StackEvents.length ? 'UPDATE_ROLLBACK_COMPLETE' : 'CREATE_COMPLETE',
      Outputs,
    };
  }

  const queryActions = {
    GetCallerIdentity: () => ({ Account: ACCOUNT, Arn: `arn:aws:iam::${ACCOUNT}:user/tester` }),
    AssumeRole: () => ({
      Credentials: {
        AccessKeyId: 'none',
        SecretAccessKey: 'none',
        SessionToken: 'none',
        Expiration: '2999-01-01T00:00:00Z',
      },
    }),
    DescribeStacks: ({ StackName }) => ({ Stacks: [describeStack(StackName)] }),
    DescribeStackEvents: () => ({ StackEvents }),
    GetTemplate: ({ StackName }) => ({ TemplateBody: stacks.get(StackName) }),
    CreateChangeSet({ StackName, ChangeSetName, TemplateBody, TemplateURL }) {
      changeSets.set(StackName, TemplateBody ?? String(objects.get(new URL(TemplateURL).pathname)));
      return { Id: ChangeSetName, StackId: StackName };
    },
    DescribeChangeSet({ StackName, ChangeSetName }) {
      if (!changeSets.has(StackName)) throw new Refusal('ChangeSetNotFound', `${ChangeSetName} does not exist`);
      const names = { StackName, StackId: StackName, ChangeSetName, ChangeSetId: ChangeSetName };
      return { ...names, Status: 'CREATE_COMPLETE', ExecutionStatus: 'AVAILABLE', Changes: [{ Type: 'Resource' }] };
    },
    DeleteChangeSet: ({ StackName }) => void changeSets.delete(StackName),
    ExecuteChangeSet({ StackName }) {
      const template = changeSets.get(StackName);
      const sizes = [...template.matchAll(/"MemorySize": ?(\d+)/g)].map(([, size]) => Number(size));
      StackEvents = sizes.some((size) => size > quotas.megabytes) ? [tooLarge(StackName, quotas.megabytes)] : [];
      if (!StackEvents.length) stacks.set(StackName, template);
    },
  };

  /** Gives the status and the body. */
  function answer({ method, url, headers }: IncomingMessage, body: Buffer): [number, string] {
    const { pathname } = new URL(url, 'http://account');
    if (headers['x-amz-target'] === 'AmazonSSM.GetParameter') {
      if (!stacks.has(TOOLKIT)) return [400, JSON.stringify({ __type: 'ParameterNotFound' })];
      return [200, JSON.stringify({ Parameter: { Value: BOOTSTRAP_VERSION } })];
    }
    if (pathname !== '/') {
      // S3. Every listing is empty, so every asset is uploaded.
      if (method === 'PUT') objects.set(pathname, body);
      return [200, method === 'PUT' ? '' : toXml({ Result: { UploadId: 'upload' } })];
    }
    const { Action, ...parameters } = Object.fromEntries(new URLSearchParams(String(body)));
    try {
      if (!queryActions[Action]) throw new Refusal('InvalidAction', `The stand-in does not implement ${Action}`);
      return [200, toXml({ [`${Action}Response`]: { [`${Action}Result`]: queryActions[Action](parameters) ?? {} } })];
    } catch ({ name, message }) {
      return [400, toXml({ ErrorResponse: { Error: { Code: name, Message: message } } })];
    }
  }

  const server = createServer((request, response) => {
    void buffer(request).then((sent) => {
      const [status, body] = answer(request, sent);
      response.writeHead(status, { etag: '"etag"' }).end(body);
    });
  });
  return { url: await listen(server), stacks, objects, quotas, stop: () => close(server) };
}

function tooLarge(StackName: string, megabytes: number) {
  const refusal = `'MemorySize' value failed to satisfy constraint: Member must have value less than or equal to ${megabytes}`;
  return {
    StackName,
    StackId: StackName,
    EventId: 'too-large',
    Timestamp: new Date().toISOString(),
    LogicalResourceId: 'jobFunction',
    ResourceType: 'AWS::Lambda::Function',
    ResourceStatus: 'UPDATE_FAILED',
    ResourceStatusReason: `Resource handler returned message: "${refusal} (Service: Lambda, Status Code: 400)"`,
  };
}

/** As AWS's query protocol writes it. */
function toXml(value: string | object): string {
  if (Array.isArray(value)) return value.map((member) => toXml({ member })).join('');
  if (typeof value === 'string') return escapeUTF8(value);
  return Object.entries(value)
    .map(([name, field]) => `<${name}>${toXml(field)}</${name}>`)
    .join('');
}
