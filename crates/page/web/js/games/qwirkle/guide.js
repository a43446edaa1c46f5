/** @type {(tiles: string) => string} */
const draws = (tiles) => tiles.replace(/\S+/g, 'draw:$&');

// The coach's turns are one reply each, as a position in the middle of one would show the coach's rack.
/** @type {import('../game.js').Guide} */
export const guide = {
  aim: 'score the most points, by laying tiles in lines of one colour or one shape.',
  options: { radius: 3, powerups: 1 },
  from: [
    'undo-cell@0,-2 double-cell@2,0 wild-cell@3,0',
    draws('red-star red-circle red-square red-diamond blue-triangle green-spiral'),
    draws('green-star yellow-star cyan-star cyan-square magenta-diamond blue-circle'),
  ].join(' '),
  steps: [
    {
      title: 'Lay a tile',
      words: 'Drag the red star to the middle cell, or tap the tile and then the cell.',
      line: ['red-star@0,0'],
    },
    {
      title: 'Make a line',
      words: 'A line is one colour with no shape twice. Add two more reds, and reach the gold DOUBLE cell.',
      line: ['red-circle@1,0', 'red-square@2,0'],
    },
    {
      title: 'DOUBLE!',
      words: 'A line of three scores 3, and DOUBLE makes it 6. Press Done to end your turn.',
      line: ['done'],
      replies: [
        `${draws('red-spiral red-triangle yellow-circle')} green-star@-1,1 yellow-star@-2,2 cyan-star@-3,3 done`,
        draws('green-square blue-spiral magenta-circle'),
      ],
    },
    {
      title: 'One shape is a line too',
      words: 'The coach scored 4 with stars. Now lay your red diamond on the purple WILD cell.',
      line: ['red-diamond@3,0'],
    },
    {
      title: 'WILD!',
      words:
        'One tile may now go anywhere. Put the blue triangle on UNDO, which takes back the coach’s turn.',
      line: ['wild:blue-triangle@0,-2'],
      replies: [`${draws('cyan-diamond green-triangle')} blue-circle@1,-2 done`, draws('yellow-diamond')],
    },
    {
      title: 'Go for a Qwirkle',
      words: 'The stars are gone, and their points too. Now finish the red line: all six shapes score 12.',
      line: ['red-spiral@-1,0', 'red-triangle@-2,0', 'done'],
    },
  ],
  ending: 'When nothing fits, swap some tiles. The top score wins once no tile is left that fits.',
};
