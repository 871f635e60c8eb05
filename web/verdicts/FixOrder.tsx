// The way on from a result that depends on the order of a `fold` or a `chooseSome`.

import { changeOptions, isAssigned } from '../state/workspace';

export function FixOrder() {
  if (isAssigned.value) return null;
  return (
    <>
      {['least', 'greatest'].map((order) => (
        <button
          key={order}
          type="button"
          title={`Let fold and chooseSome take the ${order} member first`}
          onClick={() => changeOptions({ order })}
        >
          Take the {order} first
        </button>
      ))}
    </>
  );
}
