note('game');
note('waited', (await fetch('level.js')).status);
export {};
