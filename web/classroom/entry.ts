// All that the rest of the page uses of the classroom, which `state/classroom.ts` loads on demand.

import './classroom.css';

export { Classroom } from './Classroom';
export { showClassroom } from './panels';
export { claimsFiles, openDocument, visit } from './routes';
export { TaskCard } from './TaskCard';
