import * as z from 'zod';
import type { System } from '../domain/activity.ts';
import type { Report, ReportTable } from '../reporting/report.ts';
import type { JobContext, Steps } from './steps.ts';

type Params<Shape extends z.ZodRawShape> = keyof Shape extends never ? object : z.output<z.ZodObject<Shape>>;

/**
 * The API, the command line, the console and the job runner all load every definition. So code that is heavy, or that
 * needs Node, is imported inside `check`, `run` and `report`. Of these imports, the console has only a `report.ts`.
 * @internal
 */
export interface JobDefinition<Type extends string, Shape extends z.ZodRawShape, Task, Partial, Result, Extra> {
  /** Names the job in `POST /v1/jobs`, and is its command. */
  type: Type;
  title: string;
  /** What it does, in the imperative. */
  description: string;
  /** Each is a field of the request and a flag. The console's form shows those that are required or have a `title`. */
  params: Shape;
  /** Throws a `Problem` to refuse the request, before any data is read. */
  check?(params: Params<Shape>, systems: readonly System[]): unknown;
  run(): MaybePromise<Steps<JobContext<Params<Shape>> & Extra, Task, Partial, Result>>;
  /** Is saved as `report.html`, printed by the command, and shown by the console. A job without one has no form. */
  report?(result: Result): MaybePromise<Report>;
  form?: {
    /** Stands under the job's title; by default its description. */
    lead?: string;
    /** A bulleted list above the fields. */
    points?: string[];
    /** The button's label; by default the job's type. */
    submit?: string;
  };
  command?: {
    alias?: string;
    /** The job changes the app and saves no files, so the command says where it writes and has no `--out`. */
    writes?: boolean;
    /** Printed for a job that has no report. */
    table?(result: Result): ReportTable;
  };
}

type MaybePromise<T> = T | Promise<T>;

/** The published declarations omit what is marked internal, so that the client's types need zod alone. */
export interface Job<Input extends z.ZodObject = z.ZodObject> {
  /** The body of `POST /v1/jobs`. */
  input: Input;
  /** @internal */
  definition: JobDefinition<string, Record<never, never>, unknown, unknown, unknown, unknown>;
}

/**
 * `Extra` is what the steps' context holds besides a `JobContext`.
 * @internal
 */
export type DefineJob<Extra> = <Type extends string, Shape extends z.ZodRawShape, Task, Partial, Result>(
  definition: JobDefinition<Type, Shape, Task, Partial, Result, Extra>,
) => Job<z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict>>;

/** @internal */
export const defineJob: DefineJob<unknown> = (definition) => {
  const { type, title, description, params } = definition;
  const input = z.strictObject({ type: z.literal(type), ...params }).meta({ title, description });
  return { input, definition: definition as Job['definition'] };
};
