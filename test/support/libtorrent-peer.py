"""One libtorrent client. It prints `complete` when it has the content, and stops when its input ends."""
import json
import select
import sys
import time

import libtorrent

ip, port, folder, torrent, scheme = sys.argv[1:]
session = libtorrent.session(
    {
        "listen_interfaces": f"{ip}:{port}",
        "outgoing_interfaces": ip,
        "enable_dht": False,
        "dht_bootstrap_nodes": "",
        "enable_lsd": False,
        "enable_upnp": False,
        "enable_natpmp": False,
        "prefer_udp_trackers": scheme == "udp",
    },
    0,
)
flags = libtorrent.torrent_flags
params = libtorrent.add_torrent_params()
params.ti = libtorrent.torrent_info(torrent)
params.save_path = folder
params.flags = (params.flags | flags.disable_pex | flags.paused) & ~flags.auto_managed
handle = session.add_torrent(params)
handle.replace_trackers([each for each in handle.trackers() if each["url"].startswith(scheme)])
handle.resume()

is_complete = False
while not select.select([sys.stdin], [], [], 0.1)[0]:
    if not is_complete and handle.status().is_seeding:
        is_complete = True
        print("complete", flush=True)

# Its totals move once a second.
time.sleep(1.5)
status = handle.status()
handle.pause()
print(json.dumps([status.total_payload_upload, status.total_payload_download]), flush=True)
time.sleep(2)
