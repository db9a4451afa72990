// Works a calculator that is already open: node examples/add-up.mjs galculator
import { connect } from 'farthing';

const app = process.argv[2];
const farthing = await connect();
try {
  const { items } = await farthing.observe({ app });
  const seven = items.find((item) => item.label === '7');
  const { effect } = await farthing.act({ app, verb: 'press', id: seven?.id });
  console.log(`pressing 7: ${effect}`);

  const end = await farthing.run('press +, then 5, then =', { app, onStep: (step) => console.log(step.text) });
  console.log(`${end.outcome} in ${end.steps} steps for $${end.usd}`);
} finally {
  await farthing.close();
}
