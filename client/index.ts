// What `import … from 'tagprint'` gives.
export {
  type Client,
  type ClientOptions,
  createClient,
  type Input,
  type Output,
  pages,
  type RouteName,
} from './client.ts';
export { Problem } from '../shared/core/problem.ts';
export { awaitUpload, sendFile, type UploadStatus } from './upload.ts';
