import { expose } from 'comlink';
import { carryErrorCodes } from '../simulation/errors.ts';
import { loadRules } from '../stage/rules.ts';
import { SearchHost } from './search.ts';

carryErrorCodes();
expose(new SearchHost(loadRules));
