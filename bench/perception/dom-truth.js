/**
 * Evaluated in a page: its visible controls and its visible text, from the DOM alone. `data-label` gives a label that
 * the page leaves to its layout, and `data-control` marks what listens for clicks. Neither reaches the accessibility tree.
 */
(() => {
  const ROLES = 'button link checkbox radio switch tab menuitem option treeitem slider combobox textbox'.split(' ');
  const CONTROLS = `a[href], button, input, select, select[multiple] option, textarea, summary, [contenteditable], [onclick], [data-control], ${ROLES.map((role) => `[role=${role}]`)}`;
  const controls = [];
  const texts = [];

  function textIn(node, skipped) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node === skipped || node.ariaHidden === 'true') return '';
    if (!node.checkVisibility()) return '';
    const inside = node.ariaLabel || node.alt || [...node.childNodes].map((child) => textIn(child, skipped)).join('');
    return getComputedStyle(node).display === 'inline' ? inside : ` ${inside} `;
  }

  function labelOf(element) {
    const byId = (id) => element.getRootNode().getElementById(id);
    const related = element.getAttribute('aria-labelledby')?.split(' ').map(byId);
    const holdsValue = element.matches('input, select, textarea, [contenteditable]');
    return [
      element.dataset.label,
      related?.map((label) => textIn(label)).join(' '),
      element.ariaLabel,
      [...(element.labels ?? [])].map((label) => textIn(label, element)).join(' '),
      element.matches('[type=submit], [type=reset], [type=button]') && (element.value || element.alt),
      element.matches('input[type=submit]') && 'Submit',
      // A pictograph is no label where a tooltip gives one.
      !/[\p{L}\p{N}]/u.test(textIn(element)) && !holdsValue && element.title,
      holdsValue ? element.alt : textIn(element),
      element.title,
      element.placeholder,
    ].find((label) => label && label.trim() !== '');
  }

  function visit(root, left, top) {
    for (const element of root.querySelectorAll('*')) {
      const [rect] = element.getClientRects();
      if (!rect || !element.checkVisibility({ visibilityProperty: true })) continue;
      if (element.shadowRoot) visit(element.shadowRoot, left, top);
      if (element.contentDocument) visit(element.contentDocument, left + rect.x, top + rect.y);
      if (!element.matches(CONTROLS)) continue;
      const hit = root.elementFromPoint(rect.x + rect.width / 2, rect.y + rect.height / 2);
      const bounds = { x: left + rect.x, y: top + rect.y, width: rect.width, height: rect.height };
      controls.push({ label: labelOf(element) ?? '', bounds, visible: rect.width > 0 && element.contains(hit) });
    }
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts
    texts.push(root.body?.innerText ?? root.textContent);
  }

  const border = (outerWidth - innerWidth) / 2;
  visit(document, screenX + border, screenY + outerHeight - innerHeight - border);
  return { controls, text: texts.join(' ') };
})();
