import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractHashtags } from '../../shared/domain/hashtags.ts';

test.each([
  ['First loaf #Sourdough, #Bäckerei! (#bread) #sourdough', ['sourdough', 'bäckerei', 'bread']],
  [
    '#日本語 と ＃東京・大阪。#한국어 #Москва #हिन्दी #עברית',
    ['日本語', '東京・大阪', '한국어', 'москва', 'हिन्दी', 'עברית'],
  ],
  ['#می\u200cخواهم #col·legi #end·', ['می\u200cخواهم', 'col·legi', 'end']],
  ['#web_dev #2024goals #2024 #1 #_', ['web_dev', '2024goals']],
  ["#rock-and-roll #it's", ['rock', 'it']],
  ['❤️#love 🎉#party #️⃣keycap', ['love', 'party']],
  ['#tea/#coffee', ['tea', 'coffee']],
  ['C# and a#b and #a#b', []],
  ['https://x.test/#top https://x.test/a?b=#c http://x.test/a-#b x.test/#/home www.x.test/#a #real', ['real']],
  ['#http://x.test https://x.test/a、#次', ['次']],
  ['it&#x27;s &#39;quoted&#39; &amp; #fine', ['fine']],
])('finds the hashtags of %s', (text, expected) => {
  expect(extractHashtags(text)).toEqual(expected);
});

test('takes nothing from an address, whatever its fragment', async () => {
  const address = fc.webUrl({ withFragments: true, withQueryParameters: true });
  await fc.assert(
    fc.property(address, (url) => {
      expect(extractHashtags(`#before ${url} #after`)).toEqual(['before', 'after']);
    }),
    { seed: 1 },
  );
});
