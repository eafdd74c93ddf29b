import { expose } from 'comlink';
import { loadRules } from '../stage/rules.ts';
import { carryErrorCodes } from './errors.ts';
import { SimulationHost } from './host.ts';

carryErrorCodes();
expose(new SimulationHost(loadRules));
