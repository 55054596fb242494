// Loaded into the server. Each second it prints what the main thread's heap and buffers hold.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  setInterval(() => {
    const { heapUsed, external } = process.memoryUsage();
    console.log(`In use ${heapUsed + external}`);
  }, 1000).unref();
}
