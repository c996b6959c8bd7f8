import { createInterface } from 'node:readline/promises';
import {
  type DeployConfirmationRequest,
  type IoMessage,
  type IoRequest,
  NonInteractiveIoHost,
  PermissionChangeType,
} from '@aws-cdk/toolkit-lib';

/** The code of the request that the toolkit makes before every deployment. */
const CONFIRM_DEPLOYMENT = 'CDK_TOOLKIT_I5060';

/** Writes the CDK toolkit's messages to standard error, and puts its questions to the user. */
export class TerminalIoHost extends NonInteractiveIoHost {
  readonly #yes: boolean;

  /** `yes` approves wider IAM rights without asking. */
  constructor({ yes }: { yes: boolean }) {
    // The base class writes results to standard output, and progress too if it finds itself in CI.
    super({ isCI: false });
    this.#yes = yes;
  }

  override notify(message: IoMessage<unknown>): Promise<void> {
    return super.notify(message.level === 'result' ? { ...message, level: 'info' } : message);
  }

  /** A request is a confirmation, or a question such as an MFA code. */
  override async requestResponse<Data, Response>(request: IoRequest<Data, Response>): Promise<Response> {
    const { code, data, message, defaultResponse } = request;
    if (code === CONFIRM_DEPLOYMENT) {
      const widensRights = (data as DeployConfirmationRequest).permissionChangeType === PermissionChangeType.BROADENING;
      if (this.#yes || !widensRights) return true as Response;
    }
    if (!process.stdin.isTTY || !process.stderr.isTTY) {
      console.error(message);
      const advice = code === CONFIRM_DEPLOYMENT ? '. Give --yes to approve these changes' : '';
      throw new Error(`There is no terminal to ask in${advice}`);
    }
    if (typeof defaultResponse !== 'boolean') return (await ask(message, ': ')) as Response;
    return /^y(es)?$/i.test(await ask(message, ' (y/n) ')) as Response;
  }
}

async function ask(message: string, suffix: string): Promise<string> {
  // Readline redraws its prompt, so it gets only the last line of a long diff.
  const lastLine = message.lastIndexOf('\n') + 1;
  process.stderr.write(message.slice(0, lastLine));
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  return (await terminal.question(message.slice(lastLine) + suffix)).trim();
}
