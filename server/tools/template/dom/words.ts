/** The words that may be hidden. A guess may be any five letters. */
export const WORDS: readonly string[] = `
  acorn amber apple apron badge baker beach berry birch blaze bloom board brave bread brick brook brush cabin camel
  candy cedar chair chalk charm chess cliff clock cloud coast comet coral crane cream crown daisy dance dream drift
  eagle earth ember fable feast fence ferry field flame flint flock flute forge frost ghost giant glass globe glove
  grain grape grove heart heron honey horse house ivory jewel juice knife lemon light lodge lunar magic mango maple
  marsh medal melon mouse music night north ocean olive onion orbit otter paint paper peach pearl piano pilot plant
  plume porch quail queen quilt raven ridge river robin salad scarf shelf shore slate smile snail spark spice spoon
  stone storm sugar swift table thorn tiger toast torch tower trail train tulip vault voice wagon water whale wheat
`
  .trim()
  .split(/\s+/);
