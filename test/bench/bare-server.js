import { createWriteStream } from 'node:fs';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream/promises';

const server = createServer(async (req, res) => {
  if (req.method === 'POST') {
    await pipeline(req, createWriteStream(process.argv[2], { flush: true }));
  }
  res.end();
});
server.listen(0, '127.0.0.1', () => {
  console.log(`Listening at http://127.0.0.1:${server.address().port}`);
});
