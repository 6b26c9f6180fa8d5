// Keeps one whole version of the site, and answers from it. The release command puts `version` and `files` above this.
// A new version takes over once every tab of the old one is closed, so that a page never meets another's program.

const prefix = `${registration.scope} `; // a host may hold several copies of the site
const kept = prefix + version;

addEventListener('install', event => event.waitUntil(
  caches.open(kept).then(cache => cache.addAll(files.map(file => new Request(file, { cache: 'no-cache' }))))));

addEventListener('activate', event => event.waitUntil((async () => {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== kept) await caches.delete(name);
  }
  await clients.claim();
})()));

addEventListener('fetch', event => {
  const { request } = event;
  const isPage = new URL(request.url).pathname === new URL('index.html', registration.scope).pathname;
  const lookup = caches.match(isPage ? './' : request, { cacheName: kept, ignoreSearch: true, ignoreVary: true });
  event.respondWith(lookup.then(found => found ?? fetch(request)));
});
