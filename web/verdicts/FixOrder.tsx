// The way on from a result that depends on the order of a `fold`, a `chooseSome` or a CHOOSE.

import { languageOf } from '../languages/languages';
import { changeOptions, isAssigned, project } from '../state/workspace';

export function FixOrder() {
  if (isAssigned.value) return null;
  return (
    <>
      {['least', 'greatest'].map((order) => (
        <button
          key={order}
          type="button"
          title={`Let ${languageOf(project.value).ordered} take the ${order} member first`}
          onClick={() => changeOptions({ order })}
        >
          Take the {order} first
        </button>
      ))}
    </>
  );
}
