import { expose } from 'comlink';
import { loadRules } from '../../client/cartridge.ts';
import { carryErrorCodes } from '../../simulation/contract.ts';
import { SearchHost } from './search.ts';

carryErrorCodes();
expose(new SearchHost(loadRules));
