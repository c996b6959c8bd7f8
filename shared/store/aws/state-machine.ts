import { ExecutionAlreadyExists, SFNClient, type SFNClientConfig, StartExecutionCommand } from '@aws-sdk/client-sfn';

/** The input of an execution. Every step of the state machine passes it to the job function, with the step's name. */
export interface JobRef {
  app: string;
  job: string;
}

/** The job runner's state machine. */
export class StateMachine {
  readonly #arn: string;
  readonly #client: SFNClient;

  constructor(arn: string, config: SFNClientConfig) {
    this.#arn = arn;
    this.#client = new SFNClient(config);
  }

  /** Starting a job again does nothing. */
  async start({ app, job }: JobRef): Promise<void> {
    const input = JSON.stringify({ app, job });
    try {
      await this.#client.send(new StartExecutionCommand({ stateMachineArn: this.#arn, name: job, input }));
    } catch (error) {
      if (!(error instanceof ExecutionAlreadyExists)) throw error;
    }
  }
}
