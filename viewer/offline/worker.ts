// One script serves as both of an exported page's workers, so that the file holds the engine once.
import { expose } from 'comlink';
import { readReplay } from '../../engine/replay/index.ts';
import { loadRules } from '../client/cartridge.ts';
import { SearchHost } from '../pages/compare/search.ts';
import { carryErrorCodes } from '../simulation/contract.ts';
import { SimulationHost } from '../simulation/host.ts';

carryErrorCodes();
expose(self.name === 'search' ? new SearchHost(loadRules) : new SimulationHost(loadRules, readReplay));
