import { defineStoredJob } from '../stored-job.ts';

export const buildJob = defineStoredJob({
  type: 'build',
  title: 'Model build',
  description: 'Build the model now, and finish once it is served',
  params: {},
  run: async () => (await import('./build.ts')).build,
  command: {
    writes: true,
    table: ({ systems }) => ({
      head: ['system', 'users', 'resources', 'assignments', 'interactions'],
      rows: systems.map((s) => [s.name, s.users, s.resources, s.assignments, s.interactions]),
    }),
  },
});
