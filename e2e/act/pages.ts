/** Each page reports `[what, value]` whenever its own state changes. */
const page = (title: string, body: string) => `<title>${title}</title>
<style>body{font:16px sans-serif;margin:16px} label,.line{display:block;margin:8px 0} [role=option],li{padding:3px}</style>
<script>
const $ = (id) => document.getElementById(id);
addEventListener('change', ({ target: t }) => report([t.id, t.type === 'checkbox' ? t.checked : t.value]));
addEventListener('submit', (event) => { event.preventDefault(); report(['submit', event.target.id]); });
</script>${body}`;

const OPTIONS = `function offer(list, names, chosen) {
  list.replaceChildren(...names.map((name) => {
    const option = Object.assign(document.createElement('div'), { role: 'option', textContent: name });
    option.onclick = () => { list.hidden = true; chosen(name); };
    return option;
  }));
  list.hidden = false;
}`;

const fields = page(
  'Fields',
  `<form id=profile>
  <label>Name <input id=name value=Old></label>
  <label>Town <input id=town></label>
  <label>Age <input id=age value=30 oninput="this.value = this.value.replace(/\\D/g, '')"></label>
  <label>Phone <input id=phone oninput="this.value = this.value.replace(/\\D/g, '').replace(/^(\\d{3})(\\d)/, '$1-$2')"></label>
  <label>Slow <input id=slow oninput="for (const end = Date.now() + 40; Date.now() < end; );"></label>
  <label>Jumpy <input id=jumpy oninput="if (this.value.length === 8) $('other').focus()"></label>
  <label>Other <input id=other value=Kept oninput="report(['stray', this.value])"></label>
  <label>Notes <textarea id=notes onkeydown="report(['down', event.key])" onkeyup="report(['up', event.key])">First.</textarea></label>
  <button>Save</button></form>
  <label>Budget <input id=budget value=10 onchange="event.stopPropagation()" onblur="this.value = this.dataset.kept ?? 10"
    onkeydown="if (event.key === 'Enter') report(['budget', this.dataset.kept = this.value])"></label>
  <label>Pasted <input id=pasted></label>`,
);

const texts = page(
  'Texts',
  `<p>The <b>monthly</b> report 😀 is due on <a href=#>Friday</a> at noon, every month.</p>
  <label>Name <input id=name value="Ada 😀 King" onfocus="this.select()"></label>
  <label>Card number <input value=4111111111111111></label>
  <label>Notes <textarea id=notes>One two\nthree two</textarea></label>
  <div id=editor contenteditable role=textbox aria-multiline=true aria-label=Editor
    oninput="report(['editor', [...this.querySelectorAll('p, li')].map((line) => line.textContent.replaceAll('\\xa0', ' '))])"
    ><p>First <b>bold</b> line</p><p>See <a href=#>this link</a> too</p><ul><li>an item</li></ul></div>
  <select id=pets multiple aria-label=Pets onchange="event.stopPropagation(); report(['pets', [...this.selectedOptions].map(({ text }) => text)])">
    <option>Cat<option>Dog<option>Hen</select>
  <button onclick="alert('The tray is out of paper.')">Print</button>
  <button onclick="confirm('Start again from zero?')">Restart</button>
  <button onclick="prompt('Board name')">New board</button>
  <button onclick="onbeforeunload = (event) => event.preventDefault(); location = '/'">Dashboard</button>
  <script>addEventListener('copy', () => report(['copied', String(getSelection())]));</script>`,
);

const ticket = page(
  'Ticket',
  `<label>Search <input type=search></label>
  <label>Tags <input id=tags value="billing, refund, vip"></label>
  <label>Note <input id=note value="Use the side door"></label>
  <label>Reply <textarea id=reply></textarea></label>
  <label><input type=checkbox id=urgent> Urgent</label>
  <button onclick="report(['closed', 'ticket'])">Close</button>
  <label>Pick <input id=pick value=Kept onchange="event.stopPropagation()"></label><div id=list></div>
  <script>
  const fields = ['tags', 'note', 'reply', 'pick'];
  addEventListener('input', () => report(['texts', fields.map((id) => $(id).value)]));
  addEventListener('pagehide', () => report(['closed', 'page']));
  const suggest = (names) => $('list').append(...names.map((name) => Object.assign(document.createElement('div'), {
    textContent: name, onclick() { $('list').replaceChildren(); report(['pick', $('pick').value = name]); } })));
  let late;
  $('pick').oninput = ({ target: { value } }) => {
    clearTimeout(late);
    $('list').replaceChildren();
    if (value.length > 2) suggest(['Grapefruit', 'Grape, dried', 'Mary Ann Lee', 'Oslo, Norway (OSL)'].filter((name) => name.includes(value)));
    if (value === 'Grape') late = setTimeout(suggest, 700, ['Grape']);
  };
  </script>`,
);

const controls = page(
  'Controls',
  `<label><input type=checkbox id=news checked> Newsletter</label>
  <label><input type=checkbox id=alerts> Alerts</label>
  <label>Size <select id=size><option>Small<option>Medium<option>Large</select></label>
  <div class=line><span id=colour-label>Colour</span>
    <span id=colour role=combobox tabindex=0 aria-labelledby=colour-label aria-expanded=false style="border:1px solid;padding:2px 20px">Red</span>
    <div id=colours role=listbox hidden style="position:absolute;background:#eee;max-height:90px;overflow:auto"></div></div>
  <label>Country <input id=country role=combobox aria-autocomplete=list onchange="event.stopPropagation()"></label>
  <div id=countries role=listbox hidden style="position:absolute;background:#eee"></div>
  <label>Volume <input type=range id=volume max=100 value=20></label>
  <div class=line id=zoom role=slider tabindex=0 aria-label=Zoom aria-valuemin=0 aria-valuemax=50 aria-valuenow=10 style="width:200px;height:16px;background:#ccc"></div>
  <div class=line id=pitch role=slider aria-label=Pitch aria-valuemin=0 aria-valuemax=20 aria-valuenow=4 style="width:300px;height:16px;background:#ccc"></div>
  <label>Start <input type=date id=start></label>
  <label>Alarm <input type=time id=alarm></label>
  <label>Born <input id=born placeholder=DD.MM.YYYY></label>
  <label>Departure <input id=departure readonly></label>
  <div id=calendar hidden style="position:absolute;left:400px;top:200px;background:#eee;width:250px"></div>
  <ul role=tree aria-label=Files id=tree></ul>
  <script>${OPTIONS}
  $('colour').onclick = () => {
    $('colour').ariaExpanded = true;
    const names = ['Red', 'Orange', 'Yellow', 'Green', 'Teal', 'Blue', 'Indigo', 'Violet', 'Black'];
    offer($('colours'), names, (name) => { $('colour').ariaExpanded = false; report(['colour', $('colour').textContent = name]); });
  };
  addEventListener('keydown', ({ key }) => { if (key === 'Escape') { $('colours').hidden = true; $('colour').ariaExpanded = false; } });
  let pending;
  $('country').oninput = () => { clearTimeout(pending); pending = setTimeout(() => {
    const names = ['Nigeria', 'Niger', 'Norway'].filter((name) => name.startsWith($('country').value || '-'));
    offer($('countries'), names, (name) => report(['country', $('country').value = name]));
  }, 300); };
  const slide = (slider, to) => report([slider.id, Number(slider.ariaValueNow = to)]);
  $('zoom').onkeydown = ({ key }) => slide($('zoom'), Number($('zoom').ariaValueNow) + ({ ArrowRight: 2, ArrowLeft: -2 }[key] ?? 0));
  $('pitch').onmousemove = $('pitch').onmouseup = (event) => (event.buttons || event.type === 'mouseup') && slide($('pitch'), Math.round(event.offsetX / 15));

  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  function showMonth(year, month) {
    const first = new Date(year, month, 1);
    $('calendar').replaceChildren();
    $('calendar').hidden = false;
    add($('calendar'), 'button', { textContent: '‹', onclick: () => showMonth(year, month - 1) });
    add($('calendar'), 'b', { textContent: first.toLocaleString('en', { month: 'long', year: 'numeric' }) });
    add($('calendar'), 'button', { textContent: '›', onclick: () => showMonth(year, month + 1) });
    const grid = add($('calendar'), 'div', { style: 'display:grid;grid-template-columns:repeat(7,1fr)' });
    for (let at = -5; at < 37; at++) {
      const day = new Date(year, month, at);
      add(grid, 'button', { textContent: day.getDate(), onclick() {
        $('calendar').hidden = true;
        report(['departure', $('departure').value = day.toLocaleDateString('en-US')]);
      } });
    }
  }
  $('departure').onclick = () => showMonth(2026, 0);

  function grow(parent, branches) {
    for (const [name, inner] of Object.entries(branches)) {
      const row = add(parent, 'li', { role: 'treeitem', tabIndex: -1, ariaLabel: name, ariaSelected: false, textContent: name });
      const group = inner && add(row, 'ul', { role: 'group', hidden: true });
      if (group) { row.ariaExpanded = false; grow(group, inner); }
      row.onclick = (event) => { event.stopPropagation(); row.ariaSelected = true; report(['tree', name]); };
      row.onkeydown = (event) => { event.stopPropagation(); if (group && event.key === 'ArrowRight') group.hidden = !(row.ariaExpanded = true); };
    }
  }
  grow($('tree'), { Photos: { Holiday: null }, Reports: { Drafts: { March: null } } });
  </script>`,
);

const pointer = page(
  'Pointer',
  `<p>Time <span id=clock></span></p>
  <button onclick="report(['pressed', 'share']); $('sharing').showModal()">Share</button>
  <dialog id=sharing aria-label=Sharing><p>Anyone with the link</p><button onclick="$('sharing').close()">Close</button></dialog>
  <button>Idle</button>
  <button onclick="setTimeout(() => $('late').textContent = 'Report ready', 900)">Prepare</button> <span id=late></span>
  <button onpointerenter="$('tip').hidden = false">Help</button> <span id=tip hidden>Ask us anything</span>
  <div class=line role=button style="width:140px" ondblclick="report(['opened', 'photo'])"
    oncontextmenu="event.preventDefault(); report(['menu', 'photo'])">Photo</div>
  <div class=line role=button draggable=true style="width:140px;padding:12px;border:1px solid">Card</div>
  <div class=line role=button style="width:140px;padding:12px;border:1px solid" ondragover="event.preventDefault()"
    ondrop="report(['dropped', 'card'])">Done column</div>
  <div id=banner hidden style="position:fixed;inset:0 0 50% 0;background:#fc0" onmousedown="report(['pressed', 'banner'])">We use cookies <button>Accept</button></div>
  <div style="height:2400px"></div>
  <button onclick="report(['pressed', 'far'])">Far away</button>
  <script>
  setInterval(() => $('clock').textContent = new Date().toLocaleTimeString('en-GB'), 250);
  addEventListener('scrollend', () => report(['scrolled', Math.round(scrollY)]));
  addEventListener('keydown', ({ key }) => { if (key === 'F8') $('banner').hidden = !$('banner').hidden; });
  </script>`,
);

const guarded = page(
  'Guarded',
  `<form id=login oninput="report([event.target.id, event.target.value])">
  <label>User <input id=user oninput="if (this.value === 'next') $('secret').focus()"></label>
  <label>Password <input id=secret type=password></label>
  <label>Code <input id=otp autocomplete=one-time-code></label></form>
  <form id=chat><label>Message <input id=message></label><button>Send</button></form>
  <form onsubmit="report(['posted', 'note']); return false"><label>Note <textarea></textarea></label><button>Post</button></form>
  <label>Command <input role=combobox oninput="$('palette').hidden = false"></label>
  <div id=palette role=listbox hidden><div role=option onclick="report(['deleted', 'project'])">Delete project</div></div>
  <table><tbody id=files></tbody></table>
  <button onclick="$('sure').showModal()">Delete account</button>
  <dialog id=sure aria-label="Are you sure?"><p>This cannot be undone.</p>
    <button onclick="$('sure').close()">Cancel</button><button onclick="report(['deleted', 'account']); $('sure').close()">Yes</button></dialog>
  <button onclick="report(['archived', 'all'])">Archive</button>
  <button id=buy onclick="report(['bought', this.textContent])">Buy for $5</button>
  <script>
  for (const name of ['alpha.log', 'beta.log', 'gamma.txt']) {
    $('files').insertAdjacentHTML('beforeend', '<tr><td>' + name + '<td><button>Delete</button>');
    const row = $('files').lastChild;
    row.querySelector('button').onclick = () => { report(['deleted', name]); row.remove(); };
  }
  addEventListener('keydown', ({ key }) => { if (key === 'F8') $('buy').textContent = 'Buy for $500'; });
  </script>`,
);

/** One canvas, with no tree inside it. */
const painted = page(
  'Painted',
  `<canvas id=c width=700 height=420 tabindex=0 style="outline:0"></canvas><script>
  const pen = $('c').getContext('2d');
  const state = { City: '', Password: '', Fruit: 'Apple' };
  const boxes = { City: [130, 20], Password: [130, 80], Fruit: [130, 140], Apply: [420, 20] };
  const fruits = ['Apple', 'Banana', 'Cherry'];
  let focus = null;
  function box(x, y, text) { pen.strokeRect(x + 0.5, y + 0.5, 220, 34); pen.fillText(text, x + 10, y + 24); }
  function draw() {
    pen.clearRect(0, 0, 700, 420);
    pen.font = '18px sans-serif';
    for (const [name, [x, y]] of Object.entries(boxes)) {
      if (name in state) pen.fillText(name, 10, y + 24);
      box(x, y, name === 'Password' ? '•'.repeat(state[name].length) : (state[name] ?? name));
    }
    if (focus === 'Fruit') fruits.forEach((name, at) => pen.fillText(name, 140, 210 + 34 * at));
  }
  $('c').onmousedown = ({ offsetX, offsetY }) => {
    const fruit = focus === 'Fruit' && fruits[Math.floor((offsetY - 186) / 34)];
    if (fruit) report(['Fruit', state.Fruit = fruit]);
    focus = Object.keys(boxes).find((name) => { const [x, y] = boxes[name]; return offsetX > x && offsetX < x + 220 && offsetY > y && offsetY < y + 34; });
    if (focus === 'Apply') report(['pressed', 'apply']);
    draw();
  };
  $('c').onkeydown = (event) => {
    event.preventDefault();
    if (event.key === 'Tab') focus = 'Password';
    if (event.key.length === 1 && !event.ctrlKey && focus in state) report([focus, state[focus] += event.key]);
    draw();
  };
  draw();
  </script>`,
);

export const PAGES = {
  '/fields': fields,
  '/texts': texts,
  '/ticket': ticket,
  '/controls': controls,
  '/pointer': pointer,
  '/guarded': guarded,
  '/painted': painted,
};
