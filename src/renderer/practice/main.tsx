import { useState } from 'react';
import { mount } from '../mount.tsx';
import '../styles/practice.css';

const DRINKS = ['Black tea', 'Green tea', 'Coffee', 'Hot chocolate'];

/** An ordinary form that leads nowhere. Farthing reads and works it as it would any other program. */
function Practice() {
  const [saved, setSaved] = useState<string | null>(null);
  function save(form: FormData) {
    const extras = [form.has('milk') && 'with milk', form.has('reminders') && 'and a reminder'].filter(Boolean);
    setSaved([`Saved: ${form.get('drink')} for ${form.get('name') || 'nobody'}`, ...extras].join(', '));
  }
  return (
    <main className="practice">
      <h1>Tea round</h1>
      <p className="quiet">A place to try Farthing. Nothing here leaves this window.</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save(new FormData(event.currentTarget));
        }}
        onReset={() => setSaved(null)}
      >
        <div className="rows">
          <label>
            Name
            <input className="field" name="name" spellCheck={false} />
          </label>
          <label>
            Drink
            <select className="field" name="drink">
              {DRINKS.map((drink) => (
                <option key={drink}>{drink}</option>
              ))}
            </select>
          </label>
          <label>
            Add milk
            <input type="checkbox" name="milk" />
          </label>
          <label>
            Reminders
            <input type="checkbox" className="switch" name="reminders" />
          </label>
        </div>
        <div className="row">
          <output className="grow good">{saved}</output>
          <button type="reset" className="button">
            Start over
          </button>
          <button type="submit" className="button primary">
            Save
          </button>
        </div>
      </form>
    </main>
  );
}

mount(<Practice />);
