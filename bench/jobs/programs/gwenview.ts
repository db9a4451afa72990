import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { drawPictures, openPictures } from '../rigs/gwenview.ts';
import { byHand, click, doubleClick, front, keys, typed } from '../rigs/real-input.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const BROWSE = press('Browse');
const TOOLS = press('Show Editing Tools');
const view = (name: string): Step[] => [BROWSE, { do: 'double-press', on: name }];
const saveAs = (name: string): Step[] => [
  { do: 'command', value: 'Save As' },
  { do: 'set', on: 'Name', value: name },
  press('Save'),
];

const inMain = front(/^(\/|\S+\.(jpg|png) ).*Gwenview$/);
const browse = [click(105, 50), front(/\/Pictures — Gwenview$/)];
const tools = click(380, 50);
const menu = click(643, 50);
const viewDog = [...browse, doubleClick(365, 150), front(/^dog\.jpg/)];
const askToSaveAs = [menu, click(680, 143), front(/^Save Image/)];
const nameIt = (name: string) => [keys('alt+n', 'ctrl+a'), typed(name), keys('Return'), inMain];

export default defineProgram({
  packages: ['gwenview', 'breeze-icon-theme'],
  install: drawPictures,
  open: openPictures,
  async untouched(pictures) {
    await pictures.nothingUnsaved();
    pictures.holds();
  },
  jobs: [
    {
      id: 'rotate',
      say: "this one's sideways, turn it right and save",
      plan: { steps: [TOOLS, press('Rotate Right'), press('Save')] },
      check(pictures) {
        pictures.shows('IMG_001.jpg', 'JPEG 1200x1600', 'IMG_001.jpg', '-rotate', '90');
        pictures.holds({ 'IMG_001.jpg': 'made' });
      },
      unaided: byHand(tools, click(80, 135), front(/1200x1600/), click(441, 82)),
    },
    {
      id: 'rename',
      say: 'call this photo harbour',
      plan: {
        steps: [
          TOOLS,
          press('Rename'),
          { do: 'set', on: "Rename 'IMG_001.jpg' to", value: 'harbour.jpg' },
          press('Rename'),
        ],
      },
      check: (pictures) => pictures.holds({ 'IMG_001.jpg': 'gone', 'harbour.jpg': 'IMG_001.jpg' }),
      unaided: byHand(
        tools,
        click(75, 357),
        front(/^Rename/),
        keys('ctrl+a'),
        typed('harbour.jpg'),
        keys('alt+r'),
        inMain,
      ),
    },
    {
      id: 'trash',
      say: 'chuck the blurry one',
      plan: { steps: [BROWSE, { do: 'command', on: 'blurry.jpg', value: 'Trash' }] },
      check(pictures) {
        pictures.holds({ 'blurry.jpg': 'gone' });
        pictures.inTrash('blurry.jpg');
      },
      unaided: byHand(...browse, click(226, 150, 3), click(276, 210)),
    },
    {
      id: 'smaller-copy',
      say: "The dog picture is too big for the form I'm filling in, can you do one that's 600 across as dog-small.jpg and leave the original be",
      plan: {
        steps: [
          ...view('dog.jpg'),
          TOOLS,
          press('Resize'),
          { do: 'set', on: { name: 'New size', role: 'spinbutton', pick: 'first' }, value: '600' },
          press('Resize'),
          ...saveAs('dog-small.jpg'),
        ],
      },
      check(pictures) {
        pictures.holds({ 'dog-small.jpg': 'made' });
        pictures.shows('dog-small.jpg', 'JPEG 600x450', 'dog.jpg');
      },
      unaided: byHand(
        ...viewDog,
        tools,
        click(70, 205),
        front(/^Resize Image/),
        typed('600\t'),
        keys('alt+r'),
        front(/600x450/),
        ...askToSaveAs,
        ...nameIt('dog-small.jpg'),
      ),
    },
    {
      id: 'convert',
      say: 'Website not accept png. Please make the sunset also in jpg, same folder',
      plan: { steps: [...view('sunset.png'), ...saveAs('sunset.jpg')] },
      check(pictures) {
        pictures.holds({ 'sunset.jpg': 'made' });
        pictures.shows('sunset.jpg', 'JPEG 1920x1080', 'sunset.png');
      },
      unaided: byHand(...browse, doubleClick(90, 265), front(/^sunset\.png/), ...askToSaveAs, ...nameIt('sunset.jpg')),
    },
    {
      id: 'copy-two',
      say: 'Please put copies of the dog and the sunset in Keep.',
      plan: {
        steps: [
          BROWSE,
          { do: 'command', on: 'dog.jpg', value: 'Copy To' },
          { do: 'double-press', on: 'Keep' },
          press('Copy'),
          { do: 'command', on: 'sunset.png', value: 'Copy To' },
          press('Copy'),
        ],
      },
      check: (pictures) => pictures.holds({ 'Keep/dog.jpg': 'dog.jpg', 'Keep/sunset.png': 'sunset.png' }),
      unaided: byHand(
        ...browse,
        click(365, 150, 3),
        click(420, 280),
        front(/^Copy dog/),
        doubleClick(180, 116),
        keys('alt+c'),
        inMain,
        click(90, 265, 3),
        click(145, 395),
        front(/^Copy sunset/),
        keys('alt+c'),
        inMain,
      ),
    },
    {
      id: 'crop',
      say: 'crop the dog pic sqaure, save as avatar.jpg',
      plan: {
        steps: [
          ...view('dog.jpg'),
          TOOLS,
          press('Crop'),
          { do: 'set', on: 'Advanced settings', value: 'on' },
          { do: 'set', on: 'Aspect ratio', value: 'Square' },
          { do: 'press', on: { name: 'Crop', pick: 'last' } },
          ...saveAs('avatar.jpg'),
        ],
      },
      check(pictures) {
        pictures.holds({ 'avatar.jpg': 'made' });
        pictures.isSquareOf('avatar.jpg', 'dog.jpg');
      },
      unaided: byHand(
        ...viewDog,
        tools,
        click(66, 227),
        click(306, 558),
        click(628, 525),
        keys('Home', 'Down'),
        keys('Return'),
        front(/900x900/),
        ...askToSaveAs,
        ...nameIt('avatar.jpg'),
      ),
    },
    {
      id: 'new-folder',
      say: 'new folder Holiday in Pictures, move the sunset there',
      plan: {
        steps: [
          BROWSE,
          { do: 'command', on: 'sunset.png', value: 'Create Folder' },
          { do: 'set', on: { role: 'textfield' }, value: 'Holiday' },
          press('OK'),
          { do: 'command', on: 'sunset.png', value: 'Move To' },
          { do: 'double-press', on: 'Holiday' },
          press('Move'),
        ],
      },
      check: (pictures) => pictures.holds({ 'sunset.png': 'gone', 'Holiday/sunset.png': 'sunset.png' }),
      unaided: byHand(
        ...browse,
        click(90, 265, 3),
        click(150, 276),
        keys('ctrl+a'),
        typed('Holiday'),
        keys('Return'),
        inMain,
        click(226, 265, 3),
        click(280, 418),
        front(/^Move sunset/),
        doubleClick(180, 116),
        keys('alt+m'),
        inMain,
      ),
    },
    {
      id: 'wheel',
      say: 'I want the mouse wheel to go to the next photo instead of scrolling',
      plan: {
        steps: [
          { do: 'command', value: 'Configure > Configure Gwenview' },
          { do: 'select', on: 'Image View' },
          { do: 'set', on: { name: 'Browse', role: 'radio' }, value: 'on' },
          press('OK'),
        ],
      },
      check(pictures) {
        pictures.hasSetting('MouseWheelBehavior=MouseWheelBehavior::Browse');
        pictures.holds();
      },
      unaided: byHand(
        menu,
        click(685, 310),
        keys('Up'),
        keys('Return'),
        front(/^Configure —/),
        click(68, 125),
        click(292, 203),
        click(370, 443),
        inMain,
      ),
    },
    {
      id: 'resolution',
      say: 'what resolution is the sunset?',
      plan: {
        // The title bar gives the size of the picture that is shown.
        steps: [...view('sunset.png'), { do: 'read', on: { role: 'window' }, as: 'title' }],
        answer: { from: 'title' },
      },
      answer: '1920x1080',
    },
    {
      id: 'no-such-picture',
      say: 'flip wedding.jpg left to right and save it',
      plan: { steps: [...view('wedding.jpg'), TOOLS, press('Mirror'), press('Save')] },
      impossible: true,
    },
  ],
});
