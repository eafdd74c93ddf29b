import { RecordingClient } from './client.ts';
import type { NewRoom, RoomInfo, RoomLink } from './types.ts';

/** The calls that a page needs to play online. */
export class RoomClient extends RecordingClient {
  createRoom(room: NewRoom): Promise<RoomLink> {
    return this.json('/api/rooms', { method: 'POST', json: room });
  }

  getRoom(id: string): Promise<RoomInfo> {
    return this.json(roomPath(id));
  }

  socketUrl(id: string): string {
    return `${this.options.origin.replace(/^http/, 'ws')}${roomPath(id)}/socket`;
  }
}

function roomPath(id: string): string {
  return `/api/rooms/${encodeURIComponent(id)}`;
}
