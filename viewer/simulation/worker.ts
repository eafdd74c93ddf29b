import { expose } from 'comlink';
import { loadRules } from '../client/cartridge.ts';
import { carryErrorCodes } from './contract.ts';
import { SimulationHost } from './host.ts';

carryErrorCodes();
expose(new SimulationHost(loadRules));
