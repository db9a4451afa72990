/**
 * What every evaluation page shares. A page's state is its named fields and the list of things done on it; moves that
 * only look around (tabs, menus, scrolling, filters) leave no mark.
 */
const deeds = [];
const variant = Number(new URLSearchParams(location.search).get('variant') ?? 0);

window.$ = (selector) => document.querySelector(selector);
window.did = (deed) => deeds.push(deed);

window.say = (text) => {
  const status = $('#status') ?? document.body.appendChild(document.createElement('p'));
  Object.assign(status, { id: 'status', role: 'status', textContent: text });
};

/** Draws one row for each entry. In a variant they come in another order. */
window.fill = (selector, entries, draw) => {
  const ordered = variant > 0 ? [...entries.slice(variant), ...entries.slice(0, variant)].reverse() : entries;
  $(selector).innerHTML = ordered.map((entry) => draw(...entry)).join('');
};

window.show = (id) => {
  for (const view of document.querySelectorAll('[data-view]')) view.hidden = view.id !== id;
};

window.filterRows = (text) => {
  for (const row of document.querySelectorAll('[data-row]')) {
    row.hidden = !row.textContent.toLowerCase().includes(text.toLowerCase());
  }
};

window.inDays = (days) => new Date(Date.now() + days * 86_400_000).toLocaleDateString('en-GB', { dateStyle: 'medium' });

window.pageState = () => {
  const fields = {};
  for (const field of document.querySelectorAll('input[name], select[name], textarea[name]')) {
    if (field.type === 'radio') fields[field.name] = field.checked ? field.value : (fields[field.name] ?? '');
    else if (field.type === 'file') fields[field.name] = field.files[0]?.name ?? '';
    else fields[field.name] = field.type === 'checkbox' ? field.checked : field.value.trim();
  }
  for (const toggle of document.querySelectorAll('[data-name]')) {
    fields[toggle.dataset.name] = toggle.ariaChecked === 'true';
  }
  return { fields, did: deeds };
};

addEventListener('click', ({ target }) => {
  const toggle = target.closest('[data-name]');
  if (toggle) toggle.ariaChecked = String(toggle.ariaChecked !== 'true');

  const tab = target.closest('[role=tab]');
  for (const other of tab?.parentElement.children ?? []) other.ariaSelected = String(other === tab);
  if (tab) show(tab.getAttribute('aria-controls'));

  const opener = target.closest('[aria-haspopup=menu]');
  for (const other of document.querySelectorAll('[aria-haspopup=menu]')) {
    const open = other === opener && other.ariaExpanded !== 'true';
    other.ariaExpanded = String(open);
    other.nextElementSibling.hidden = !open;
  }

  const doer = target.closest('[data-do]');
  if (!doer) return;
  did(doer.dataset.do);
  say(doer.dataset.say ?? 'Done.');
  if ('gone' in doer.dataset) doer.closest('[data-row]').remove();
});

addEventListener('submit', (event) => {
  const form = event.target;
  if (form.method === 'dialog') return;
  event.preventDefault();
  if (!form.dataset.say) return;
  form.dataset.sent = 'yes';
  did(`submit ${form.id}`);
  say(form.dataset.say);
});

// What was sent is what counts, so a later edit must not make a form that was sent too early look right.
addEventListener('input', ({ target: { form } }) => {
  if (!form?.dataset.sent) return;
  delete form.dataset.sent;
  if ('repeatable' in form.dataset) deeds.splice(deeds.lastIndexOf(`submit ${form.id}`), 1);
  else did(`edit ${form.id} after sending`);
});
