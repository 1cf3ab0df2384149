import { expect, test } from 'vitest';
import { Members } from '../../../bot/members/members.js';
import { DiskStore } from '../../../functions/store/disk.js';
import { scratchFolder } from '../../support/files.js';

test.for(['noteResult', 'noteServer'])(
  'a member is not deleted if %s has added to their document since it was read',
  async (note) => {
    const members = new Members(new DiskStore(scratchFolder()));
    await members.noteResult('1', 'a');
    const read = await members.get('1');
    await members[note]('1', '2');

    expect(await members.deleteUnlessAddedTo('1', read)).toBe(false);
    expect(await members.deleteUnlessAddedTo('1', await members.get('1'))).toBe(true);
    expect(await members.get('1')).toBeUndefined();
  },
);
