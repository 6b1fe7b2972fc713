function Theta = gradientdescent(x, Y, Theta, Alpha, noi)
  % Take noi steps of batch gradient descent, for one variable.
  n = length(Y);
  for step = 1:noi
    first = Theta(1) - Alpha * (1 / n) * sum((x * Theta - Y) .* x(:, 1));
    second = Theta(2) - Alpha * (1 / n) * sum((x * Theta - Y) .* x(:, 2));
    Theta(1) = first;
    Theta(2) = second;
  end
end
