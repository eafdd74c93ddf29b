// One script serves as both of an exported page's workers, so that the file holds the engine once.
import { expose } from 'comlink';
import { readReplay } from '../../../engine/replay/read.ts';
import { SearchHost } from '../../compare/search.ts';
import { carryErrorCodes } from '../../simulation/errors.ts';
import { SimulationHost } from '../../simulation/host.ts';
import { loadRules } from '../../stage/rules.ts';

carryErrorCodes();
expose(self.name === 'search' ? new SearchHost(loadRules) : new SimulationHost(loadRules, readReplay));
