import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { buildDictionary, decodeStrings } from '../../core/strings.ts';
import type { System } from '../../domain/activity.ts';
import { FORMAT_1_MANIFEST, intersectManifests, type Manifest } from '../../model/manifest.ts';
import { type Artifact, artifactKey, type LazyModel, createLazyModel } from '../../model/model.ts';
import { summariseCorpus } from '../../model/summary.ts';
import type { Key } from '../../store/aws/item.ts';
import { markFailed, markServed, publish, nextBuildVersion } from '../../store/builds.ts';
import { JOB_FILES, loadJobFile, saveJobFile } from '../../store/job-files.ts';
import { logKeys } from '../../store/log.ts';
import { personKey } from '../../store/people/keys.ts';
import { deleteSnapshots, saveArtifact } from '../../store/snapshot.ts';
import { readSequence } from '../../store/sequence.ts';
import { type BuildResult, readState, STATE_CACHE_MS } from '../../store/state.ts';
import { ARTIFACT_GROUPS, MANIFEST } from '../../recommend/artifacts.ts';
import { scoreHeldOut } from '../../recommend/training/held-out.ts';
import { rankersArtifacts } from '../../recommend/training/rankers.ts';
import type { JobRun, StoredJob } from '../stored-job.ts';
import { deleteDropped } from './dropped.ts';
import { releaseBuilds } from './schedule.ts';

interface Begun {
  buildVersion: number;
  sequence: number;
  startedAt: number;
  changes: number;
  logVersion: number;
  /** The log's entries that this build takes in. */
  covered: Key[];
  /** Of the code that began the build. Format 1 has none. */
  manifest?: Manifest;
}

/** Some artifacts of one system. */
interface BuildTask {
  system: string;
  names: string[];
}

const ARTIFACTS = ARTIFACT_GROUPS.flat();

/** Fits every artifact of the model, the largest systems first, and then serves it. */
export const build: StoredJob<Begun, BuildTask, BuildResult['heldOut'], BuildResult> = {
  // The log is listed before the version is taken, so every build with a higher version takes those entries in too.
  async begin({ store, app }): Promise<Begun> {
    const [{ builds, logVersion }, covered] = await Promise.all([readState(store, app), logKeys(store, app)]);
    const buildVersion = await nextBuildVersion(store, app);
    // Read afterwards, so that it is above every erasure that this version answers.
    const sequence = await readSequence(store, app);
    await deleteDropped(store, app);
    const changes = builds.changes ?? 0;
    return { buildVersion, sequence, startedAt: Date.now(), changes, logVersion, covered, manifest: MANIFEST };
  },

  async plan(context) {
    const { corpus, knowledge } = context;
    const userKeys = buildDictionary(decodeStrings(corpus.users).map((user) => personKey(context.app, user)));
    const artifacts = ARTIFACTS.filter(({ scope }) => scope === 'app');
    await saveJobFile(
      context,
      JOB_FILES.sharedArtifacts,
      await saveArtifacts(context, createLazyModel({ ...corpus, userKeys }, knowledge), artifacts, ''),
    );
    return corpus.folksonomies.toSorted((a, b) => b.rows.tag.length - a.rows.tag.length).flatMap(planTasks);
  },

  async work(context, { system, names }) {
    const shared = await loadJobFile(context, JOB_FILES.sharedArtifacts);
    const begun = context.params.manifest ?? FORMAT_1_MANIFEST;
    const model = createLazyModel(context.corpus, context.knowledge, (artifact) =>
      begun.artifacts[artifact.name] === artifact.version ? shared[artifact.name] : undefined,
    );
    const artifacts = ARTIFACTS.filter(({ name }) => names.includes(name));
    await saveArtifacts(context, model, artifacts, system);
    const scores = artifacts.includes(rankersArtifacts.resources) ? await scoreHeldOut(model, system) : [];
    return scores.map((score) => ({ system, ...score }));
  },

  async reduce({ store, app, id, corpus, knowledge, params }, scores) {
    const { covered, startedAt, buildVersion, sequence, changes, logVersion } = params;
    // After a deployment in the middle of a build, either code may have written an artifact.
    const manifest = intersectManifests(params.manifest ?? FORMAT_1_MANIFEST, MANIFEST);
    const summary = { ...summariseCorpus(corpus), heldOut: scores.flat() };
    const builtAt = Date.now();
    const origin = { buildVersion, sequence, job: id, knowledge: (await knowledge()).id, changes, logVersion };
    await publish(store, app, { ...summary, ...origin, manifest, builtAt, buildMs: builtAt - startedAt });
    const [{ model }] = await Promise.all([
      readState(store, app),
      store.table.deleteAll(covered),
      sleep(STATE_CACHE_MS),
    ]);
    await deleteSnapshots(store, app, (other) => other < model!.buildVersion);
    await markServed(store, app, buildVersion);
    return summary;
  },

  async end({ store, app, id }, failure) {
    if (failure) {
      await markFailed(store, app, {
        buildVersion: failure.params?.buildVersion ?? (await nextBuildVersion(store, app)),
        message: failure.message,
      });
      // A later build may have been served while this one still wrote, and what it wrote may hold somebody who was erased.
      const { served = 0 } = (await readState(store, app)).builds;
      await deleteSnapshots(store, app, (other) => other < served);
    }
    await releaseBuilds(store, app, id);
  },
};

function planTasks(system: System): BuildTask[] {
  const isNeeded = ({ scope }: Artifact<unknown>): boolean =>
    scope === 'system' || (scope === 'target' && !system.private);
  const groups = ARTIFACT_GROUPS.map((group) => group.filter(isNeeded).map(({ name }) => name));
  return groups.filter((names) => names.length).map((names) => ({ system: system.name, names }));
}

async function saveArtifacts(
  { store, app, params: { buildVersion } }: JobRun & { params: Begun },
  model: LazyModel,
  artifacts: Artifact<unknown>[],
  system: string,
): Promise<Record<string, unknown>> {
  // All are built first: a request that is open while the processor is busy would time out.
  const built = await pMap(artifacts, (artifact) => model.artifact(artifact, system), { concurrency: 1 });
  await pMap(artifacts, (artifact, i) => saveArtifact(store, app, { buildVersion, artifact, system }, built[i]), {
    concurrency: 4,
  });
  return Object.fromEntries(artifacts.map((artifact, i) => [artifactKey(artifact, system), built[i]]));
}
