import Server from 'bittorrent-tracker/server';

const server = new Server({ http: true, udp: true, ws: false, stats: false });
server.listen(0, { http: '127.0.0.1', udp: '127.0.0.1', udp6: '::1' }, () => {
  console.log(`Listening on ${server.http.address().port} ${server.udp.address().port}`);
});
