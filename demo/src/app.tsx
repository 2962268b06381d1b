// The frame of the page. The address's fragment names the view, which loads when it is first shown.
import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { Problem } from './components/problem.js';
import { SignView } from './sign/view.js';

interface Route {
  hash: string;
  title: string;
  load(): Promise<FunctionComponent>;
}

const HOME: Route = { hash: '#sign', title: 'Sign', load: async () => SignView };
const ROUTES: Route[] = [
  HOME,
  { hash: '#verify', title: 'Verify', load: async () => (await import('./verify/view.js')).View },
  { hash: '#how', title: 'How it works', load: async () => (await import('./how/view.js')).View },
  { hash: '#race', title: 'Race', load: async () => (await import('./race/view.js')).View },
];

const Loading = () => <h1 class="loading">Loading…</h1>;
const Unavailable = () => (
  <>
    <h1>This view did not load</h1>
    <Problem text="Check your connection, save any key that you want to keep, and reload the page." />
  </>
);

const route = signal<Route | undefined>(undefined);
const view = signal<FunctionComponent>(Loading);

/** What follows a slash is the view's own business. */
const wanted = (): Route =>
  ROUTES.find(({ hash }) => hash === location.hash.toLowerCase().split('/')[0]) ?? HOME;

async function navigate(): Promise<void> {
  const next = wanted();
  document.title = `${next.title} · qTESLA`;
  route.value = next;
  view.value = Loading;
  const loaded = await next.load().catch(() => Unavailable);
  if (route.value === next) view.value = loaded;
}

addEventListener('hashchange', async () => {
  // From no fragment to #sign is no change, and must not empty a half-filled form.
  if (wanted() === route.value) return;
  await navigate();
  // A link inside a view leaves with it, and the keyboard needs somewhere to go on from.
  if (document.activeElement === document.body) {
    document.querySelector<HTMLElement>('nav [aria-current=page]')?.focus();
  }
});
navigate();

/** The address may be longer or shorter than the tab's, and following it would add to the history. */
function stayIfCurrent(event: MouseEvent): void {
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  const { hash } = event.currentTarget as HTMLAnchorElement;
  if (hash === route.value?.hash && !opensElsewhere) event.preventDefault();
}

export function App() {
  const View = view.value;
  return (
    <>
      <header>
        <p class="notice">qTESLA is not a standard. Keys never leave your browser.</p>
        <div class="bar page">
          <span class="brand">
            <img src="icon.svg" alt="" width="30" height="30" />
            qTESLA
          </span>
          <nav aria-label="Views">
            {ROUTES.map(({ hash, title }) => (
              <a
                key={hash}
                href={hash}
                aria-current={hash === route.value?.hash ? 'page' : false}
                onClick={stayIfCurrent}
              >
                {title}
              </a>
            ))}
          </nav>
        </div>
      </header>
      <main class="page">
        <View />
      </main>
      <footer class="page">
        <p>
          This page stores nothing and calls no other site. Where you need a standard, use ML-DSA
          (FIPS 204).
        </p>
        <a href="licences.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </footer>
    </>
  );
}
